/** Rationalised arcsine units (Studebaker 1985). They follow percent from 15 to 85, and keep their variance at the ends. */
export function rauOf(right: number, total: number): number {
  const angle = (count: number): number => Math.asin(Math.sqrt(count / (total + 1)));
  return (146 / Math.PI) * (angle(right) + angle(right + 1)) - 23;
}
