import FlipbookCore
import FlipbookPlatform

/// How many frames to work on at once.
package struct JobCount: Sendable {
  /// Asked once, since a batch runs many jobs.
  private static let machine: (cores: Int, memoryLimit: Int) = (Machine.coreCount, Machine.memoryLimit)

  package let jobs: Int
  /// How many threads each job may use: more than one if there are fewer frames than cores.
  package let threadsEach: Int
  /// Says so when memory allows fewer than were asked for.
  let note: Diagnostic?

  /// Two queued frames a job keep every core busy while one frame is slow or the sink pauses.
  var window: Int { 2 * jobs }

  init(
    requested: Int?, frameCount: Int, pixelCount: Int, isBlurred: Bool = false, cores: Int = machine.cores,
    memoryLimit: Int = machine.memoryLimit
  ) {
    // The frame, two in the queue, three whole layers of 16-bit channels, and motion blur's sample and sums; then the
    // stack and a share of the caches.
    let bytesPerJob = pixelCount * (4 + 2 * 4 + 3 * 8 + (isBlurred ? 4 + 16 : 0)) + 64 << 20
    let wanted = max(1, min(requested ?? cores, frameCount))
    jobs = min(wanted, max(1, memoryLimit / 2 / bytesPerJob))
    threadsEach = max(1, min(requested ?? cores, cores) / jobs)
    note =
      requested == nil || jobs == wanted
      ? nil
      : Diagnostic(
        .note, rule: "fewer-jobs",
        "running \(jobs) of the \(wanted) jobs, to stay within half of the \(memoryLimit >> 20) MB of memory", hint: nil
      )
  }
}
