// Animation holds timing curves, springs, keyframes and the residuals of changes that are in flight.
//
// Each is a closed function of time, so any moment can be read without stepping through the earlier ones.
