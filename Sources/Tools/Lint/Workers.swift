import FlipbookPlatform
import Synchronization

/// Works through a list of frames on several cores, and hands the results over in order.
enum Workers {
  static let count: Int = min(Machine.coreCount, 8)

  /// One share of the list. Its workers only read what they share, and are joined before their results are read.
  private final class Round<Value>: @unchecked Sendable {
    let make: (_ index: Int, _ worker: Int) throws -> Value
    let end: Int
    let next: Atomic<Int>
    var results: [Int: Result<Value, any Error>] = [:]
    private let writing: Mutex<Void> = Mutex(())

    init(_ indices: Range<Int>, make: @escaping (Int, Int) throws -> Value) {
      self.make = make
      end = indices.upperBound
      next = Atomic(indices.lowerBound)
    }

    func work(as worker: Int) {
      while case let index = next.add(1, ordering: .relaxed).oldValue, index < end {
        let result = Result { try make(index, worker) }
        if case .failure = result { next.store(end, ordering: .relaxed) }
        writing.withLock { _ in results[index] = result }
      }
    }
  }

  /// `take` runs on the calling thread, and returns whether to go on. Throws the error of the first index that fails.
  static func forEach<Value>(
    in indices: Range<Int>, make: @escaping (_ index: Int, _ worker: Int) throws -> Value,
    take: (Int, Value) throws -> Bool
  ) throws {
    for start in stride(from: indices.lowerBound, to: indices.upperBound, by: 12 * count) {
      let share = indices[start...].prefix(12 * count)
      let round = Round(share, make: make)
      let threads = (1..<max(1, min(count, share.count))).compactMap { worker in
        try? DeepThread.worker { round.work(as: worker) }
      }
      round.work(as: 0)
      for thread in threads { thread.join() }
      for index in share {
        guard let value = try round.results[index]?.get(), try take(index, value) else { return }
      }
    }
  }
}
