// Mediabunny's types declare one method of this interface. Where the DOM's types are left out, that
// would be all of it, and the charts would not compile.
interface CanvasRenderingContext2D extends OffscreenCanvasRenderingContext2D {}
