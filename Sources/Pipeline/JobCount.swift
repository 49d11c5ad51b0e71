import FlipbookCore

/// How many frames to work on at once.
struct JobCount {
  let jobs: Int
  /// Says so when memory allows fewer than were asked for.
  let note: Diagnostic?

  /// Two queued frames a job keep every core busy while one frame is slow or the sink pauses.
  var window: Int { 2 * jobs }

  init(requested: Int?, frameCount: Int, pixelCount: Int, cores: Int, memoryLimit: Int) {
    // The frame, two in the queue, and three whole layers of 16-bit channels; then the stack and a share of the caches.
    let bytesPerJob = pixelCount * (4 + 2 * 4 + 3 * 8) + 64 << 20
    let wanted = max(1, min(requested ?? cores, frameCount))
    jobs = min(wanted, max(1, memoryLimit / 2 / bytesPerJob))
    note =
      requested == nil || jobs == wanted
      ? nil
      : Diagnostic(
        .note, rule: "fewer-jobs",
        "running \(jobs) of the \(wanted) jobs, to stay within half of the \(memoryLimit >> 20) MB of memory", hint: nil
      )
  }
}
