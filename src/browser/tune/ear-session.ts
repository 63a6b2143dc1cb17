import { earTuningFile } from '../../formats/ear-tuning-file.ts';
import { Stored } from '../state/stored.ts';

/** The latest tuning by ear. It is stored at every answer, and stays until it is discarded. */
export const earSession = new Stored('basilar-ear-tuning', 'your answers by ear', earTuningFile);
