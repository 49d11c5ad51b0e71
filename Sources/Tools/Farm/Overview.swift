// Farm submits a render's shards to Slurm, watches them and merges their output.
//
// Each job is an ordinary `flipbook render`, so the result is that of a single run.
