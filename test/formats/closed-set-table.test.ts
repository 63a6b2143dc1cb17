import { expect, it } from 'vitest';
import { closedSetTable, exampleClosedSetTable } from '../../src/formats/study/closed-set-table.ts';
import { ownSetOf } from '../../src/study/tasks/closed-set/recordings.ts';

const read = (...lines) => closedSetTable.read(lines.join('\n'), 't.csv');
const slotsOf = (...lines) => ownSetOf(read(...lines)).slots;

it('reads its example', () => {
  expect(slotsOf(exampleClosedSetTable())).toEqual([
    {
      name: '',
      labels: ['apa', 'aba', 'aka', 'aga'],
      features: [
        { name: 'voicing', classes: ['voiceless', 'voiced', 'voiceless', 'voiced'] },
        { name: 'place', classes: ['front', 'front', 'back', 'back'] },
      ],
    },
  ]);
});

it('reads a table as people save it like a clean one', () => {
  const clean = read(
    'file,label,talker,gain,nasal',
    'a.wav,ɛ̃,F,-1.5,yes',
    'b.wav,é,F,0,no',
    'c.wav,ɔ̃,M,0,yes',
  );
  const saved = read(
    '\uFEFFMy vowels;;;;;;\r',
    'No.;File name;Label ;Speaker;Gain (dB);nasal;Notes;\r',
    '1;a.wav; ɛ̃;F;−1,5;yes;;\r',
    ';;;;;;\r',
    '2;b.wav;e\u0301;f;;no;again;\r',
    '3;c.wav;ɔ̃;M;0;Yes ;;',
  );
  expect(saved.recordings).toEqual(clean.recordings);
  expect(saved.columns).toBe('Features: “nasal”. Not used: “No.” and “Notes”.');
});

it('takes a feature from any row of its label, and no column that describes recordings', () => {
  const lines = ['file,label,voicing,ms', 'a,s,-,310', 'b,s,,290', 'c,z,+,250', 'd,z,,240'];
  expect(slotsOf(...lines)[0].features).toEqual([{ name: 'voicing', classes: ['-', '+'] }]);
  expect(read(...lines).columns).toContain('Not used: “ms”');
});

it('reads both forms of a matrix to the same grid', () => {
  const slots = [
    { name: 'Name', labels: ['Zoe', 'Al'], features: [] },
    { name: 'Verb', labels: ['runs', 'sits'], features: [] },
  ];
  expect(
    slotsOf('file,slot,label', 'a,Name,Zoe', 'c,Verb,runs', 'b,name,Al', 'd,Verb,sits'),
  ).toEqual(slots);
  expect(
    slotsOf('file,list,Name,Verb,text', 'a,1,Zoe,runs,Zoe runs', 'b,1,Al,sits,Al sits'),
  ).toEqual(slots);
});

it.each([
  ['label\np', /no column named file/],
  ['file,label', /0 rows/],
  ['file,word\na,p\nb,t', /no column named label/],
  ['file,consonant,voicing\na,p,no\nb,b,yes\nc,t,no', /no column named label/],
  ['file,label\na,p\nb,', /row 3 has no label/],
  ['file,label\na,p\nb,p', /has 1 label/],
  ['file,label\na,p\na,t', /a is in the table twice/],
  [`file,label\na,p\nb,${'x'.repeat(121)}`, /row 3, label: .*120/],
  ['file,label,gain\na,p,loud\nb,t,0', /row 2: gain “loud” is not a number/],
  ['file,label,level_db\na,p,1\nb,t,0', /whether “level_db” contains the gain/],
  ['file,label,voicing\na,p,\nb,b,+', /“p” has no voicing/],
  ['file,label,v\na,p,no\nb,p,on\nc,b,yes\nd,b,yes', /“p” has both “no” and “on” as its v/],
  ['file,label,slot\na,p,1\nb,t,', /b has no slot/],
  ['file,label,slot\na,p|b,1\nb,t,1\nc,a,2\nd,i,2', /Remove it from “p\|b”/],
  ['file,label,slot,talker\na,p,1,F\nb,t,1,M\nc,a,2,F\nd,i,2,F', /“F” has no recording of “t”/],
])('names the fault in %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
