// Paint lowers a resolved frame to the render tree, by asking each element to draw itself.
//
// It is the only phase that decodes pictures, and it moves no view: only a text renderer places its glyphs here.
