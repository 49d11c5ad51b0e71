// CPU lowers a render tree to a display list, and paints that list into a frame on the processor.
//
// Pixels are premultiplied sRGB. Caches and the number of threads never change a byte.
