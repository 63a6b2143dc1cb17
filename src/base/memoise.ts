/**
 * Remembers the `capacity` most recently used results of a pure function of JSON values. A promise
 * that fails is forgotten, so that a file which did not load can be tried again.
 */
export function memoise<Arguments extends unknown[], Result>(
  capacity: number,
  compute: (...values: Arguments) => Result,
): (...values: Arguments) => Result {
  const results = new Map<string, Result>();
  return (...values) => {
    const key = JSON.stringify(values);
    const result = results.get(key) ?? compute(...values);
    const isNew = !results.delete(key);
    if (isNew && result instanceof Promise) result.catch(() => results.delete(key));
    results.set(key, result);
    if (results.size > capacity) results.delete(results.keys().next().value!);
    return result;
  };
}
