// Preview serves a scene's frames to a page in the browser, and reloads it when its files change.
//
// It answers only under the secret in its address, and reads only what a render may read.
