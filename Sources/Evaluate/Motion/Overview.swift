// Motion compares the layouts around each event, keeps what differs in flight, and lowers a moment to a render tree.
//
// A frame is a function of the scene and its time, in any order and on any number of threads.
