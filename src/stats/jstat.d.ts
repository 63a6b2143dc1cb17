// The part of jStat that is used here. The package ships no types.
declare module 'jstat' {
  const jStat: {
    readonly studentt: {
      cdf(t: number, degreesOfFreedom: number): number;
      inv(probability: number, degreesOfFreedom: number): number;
    };
  };
  export default jStat;
}
