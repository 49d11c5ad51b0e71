// Device opens a GPU through EGL, and wraps the OpenGL calls that the GPU back end makes.
//
// The libraries are loaded on demand, and one thread owns each context.
