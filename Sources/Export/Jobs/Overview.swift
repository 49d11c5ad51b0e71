// Jobs renders a range of frames on all cores or a GPU, and hands them to an output in order.
//
// Its queues are bounded, and the first error or a cancellation stops every worker.
