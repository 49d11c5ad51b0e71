// RenderTree describes a picture as plain values: fills, glyphs, images, and the layers and effects around them.
//
// Everything in it is resolved. Two nodes with one digest draw the same pixels.
