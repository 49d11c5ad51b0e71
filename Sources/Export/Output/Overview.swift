// Output encodes frames and sound into files, and keeps the manifests that shards and `--resume` rely on.
//
// An earlier output stays as it was until the new one is whole. Stored manifests open in every later release.
