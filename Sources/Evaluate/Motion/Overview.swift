// Motion compares the layouts around each event, and keeps what differs in flight. `SceneEvaluator` joins the phases.
//
// A frame is a function of the scene and its time, in any order and on any number of threads.
