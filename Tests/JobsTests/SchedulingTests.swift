import FlipbookCore
import FlipbookPlatform
import Testing

@testable import FlipbookJobs

struct SchedulingTests {
  @Test func itemsComeInOrderAndNeverOutnumberTheWindow() throws {
    let alive = Monitor((now: 0, most: 0))
    var consumed: [Int] = []
    try OrderedWork<Int>(numbers: 5..<300, threadCount: 6, window: 4, cancellation: Cancellation()).run {
      { number in
        alive.update { $0 = ($0.now + 1, max($0.most, $0.now + 1)) }
        usleep(UInt32(scramble(UInt64(number)) % 300))
        return number * number
      }
    } consume: { _, square in
      consumed.append(square)
      alive.update { $0.now -= 1 }
    }
    #expect(consumed == (5..<300).map { $0 * $0 })
    #expect(alive.update { $0.most } <= 4)
  }

  @Test func theLowestFaultWinsEvenWhenItComesLast() {
    let laterHasFailed = Monitor(false)
    let error = #expect(throws: Diagnostic.self) {
      try OrderedWork<Int>(numbers: 0..<9, threadCount: 2, window: 4, cancellation: Cancellation()).run {
        { number in
          laterHasFailed.update(when: { $0 || number > 0 }, then: { $0 = true })
          throw Diagnostic(rule: "\(number)", "", hint: nil)
        }
      } consume: { _, _ in
      }
    }
    #expect(error?.rule == "0")
  }

  @Test func jobsFollowCoresFramesAndMemory() {
    func count(_ requested: Int?, frames: Int = 100, pixels: Int = 1920 * 1080, gigabytes: Int = 64) -> JobCount {
      JobCount(requested: requested, frameCount: frames, pixelCount: pixels, cores: 16, memoryLimit: gigabytes << 30)
    }
    #expect([count(nil), count(40), count(nil, frames: 3)].map(\.jobs) == [16, 40, 3])
    #expect([count(nil), count(nil, frames: 3), count(4, frames: 1), count(40)].map(\.threadsEach) == [1, 5, 4, 1])
    #expect(count(40).note == nil)
    let squeezed = count(16, pixels: 16384 * 16384, gigabytes: 2)
    #expect(squeezed.jobs == 1 && squeezed.note?.rule == "fewer-jobs")
  }

  @Test func statisticsReadAsATable() {
    let statistics = RenderStatistics(
      frameNumbers: 0..<100, reusedFrames: 7, width: 1920, height: 1080, jobs: 2, wallSeconds: 0.5,
      phases: .init(layout: 0.1, compose: 0.5, encode: 0.3, write: 0.1), peakMemory: 90 << 20)
    let lines = statistics.text.split(separator: "\n")
    #expect(lines.contains("speed        200.0 fps") && lines.contains("peak memory  90 MB"))
    #expect(lines.contains("reused       7"))
    #expect(lines.contains("compose     0.500        5.00     50%"))
  }
}
