// Syntax reads YAML into nodes that know their place in the file.
//
// Scalars stay text, since only a parameter's type can say what they mean.
