import { expect } from 'chai';
import { Chart } from 'chart.js';
import { FigurePlot } from '../../components/shared/figure-plot.ts';
import { theme } from '../../src/browser/shell/theme.ts';
import type { Plot, PointIndex } from '../../src/reports/figure.ts';

const figureOf = (title: string): Plot => ({
  kind: 'plot',
  title,
  x: { label: 'λ' },
  y: { label: 'STOI' },
  series: [0, 5].map((snr) => ({
    kind: 'line',
    label: `${snr} dB`,
    points: [1, 2, 3].map((x) => ({ x, y: x + snr, low: snr, high: 9 })),
  })),
});

describe('<figure-plot>', () => {
  let plot: FigurePlot;
  let selections: PointIndex[];
  const part = <Kind extends HTMLElement>(selector: string) =>
    plot.shadowRoot!.querySelector<Kind>(selector)!;
  const charts = () => Object.values(Chart.instances);

  /** Sizes are reported before a frame is painted. */
  async function settled() {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    await plot.updateComplete;
  }

  async function press(...keys: string[]) {
    for (const key of keys) part('.plot').dispatchEvent(new KeyboardEvent('keydown', { key }));
    await plot.updateComplete;
  }

  beforeEach(async () => {
    plot = Object.assign(new FigurePlot(), { figure: figureOf('First'), selectable: true });
    plot.style.width = '500px';
    selections = [];
    plot.addEventListener('point-select', (event) =>
      selections.push((event as CustomEvent).detail),
    );
    document.body.append(plot);
    await settled();
  });
  afterEach(() => plot.remove());

  it('keeps one chart through new figures, and leaves none behind', async () => {
    const [chart] = charts();
    plot.figure = figureOf('Second');
    await settled();
    expect(charts()).to.have.members([chart]);
    plot.remove();
    expect(charts()).to.have.length(0);
    document.body.append(plot);
    await settled();
    expect(charts()).to.have.length(1);
  });

  it('follows its width and the theme', async () => {
    const redOfCorner = () =>
      part<HTMLCanvasElement>('canvas').getContext('2d')!.getImageData(0, 0, 1, 1).data[0];
    const before = redOfCorner();
    plot.style.width = '300px';
    theme.toggle();
    await settled();
    const after = redOfCorner();
    theme.toggle();
    expect(charts()[0].width).to.equal(300);
    expect([before, after]).to.have.members([0xff, 0x1a]);
  });

  it('reads out and selects a point by keyboard, and the same point by a click', async () => {
    await press('ArrowRight', 'End', 'ArrowDown', 'ArrowLeft', 'Enter');
    expect(part('[aria-live]').innerText).to.match(/5 dB\s+λ: 2\s+STOI: 7 \(5 to 9\)/);
    const { left, top } = part('.cursor').getBoundingClientRect();
    await press('Home');
    part('.plot').dispatchEvent(new MouseEvent('click', { clientX: left, clientY: top }));
    expect(selections).to.deep.equal([
      { series: 1, point: 1 },
      { series: 1, point: 1 },
    ]);
  });

  it('gives its values as a table', async () => {
    part('button').click();
    await plot.updateComplete;
    const rows = [...part<HTMLTableElement>('table').rows].map((row) => row.innerText);
    expect(rows).to.have.length(7);
    expect(rows[6]).to.equal('5 dB\t3\t8 (5 to 9)');
  });
});
