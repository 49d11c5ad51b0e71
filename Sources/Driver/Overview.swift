// Driver loads a scene and serves it as frames, sound and view geometry. The tools and the library start here.
//
// Loading and layout recurse deeply, so call it on a deep stack.
