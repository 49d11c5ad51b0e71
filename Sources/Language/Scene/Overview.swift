// Scene checks a file's nodes against the elements' declarations, and gives view templates and a schedule of events.
//
// Every name is resolved here, and the time of an event never depends on state or on the clock.
