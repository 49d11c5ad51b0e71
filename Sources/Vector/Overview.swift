// Vector reads SVG and Lottie files into one model of layers, and paints those as a render tree.
//
// What a file has and the layers lack is listed as an `Omission`. No file leads to the network, or outside the root.
