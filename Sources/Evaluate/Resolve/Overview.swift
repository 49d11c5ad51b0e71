// Resolve adds what is in flight to a layout, and gives a `ResolvedFrame`: every view as it shows at one moment.
//
// All that depends on time, state or geometry is decided here. Painting, `inspect`, lint and the mixer only read it.
