/// Makes an item for each number on several threads, and hands them to the calling thread in order.
/// So the error that is thrown is always that of the lowest number, however the threads run.
package struct OrderedWork<Item: Sendable> {
  private struct Queue: Sendable {
    var nextToStart: Int
    var nextToConsume: Int
    /// Drops when a number fails or the consumer stops.
    var end: Int
    var finished: [Int: Result<Item, any Error>] = [:]
  }

  private let numbers: Range<Int>
  private let threadCount: Int
  private let window: Int
  private let cancellation: Cancellation

  /// `window` is the most items that exist at once: being made, waiting, or being consumed.
  package init(numbers: Range<Int>, threadCount: Int, window: Int, cancellation: Cancellation = Cancellation()) {
    self.numbers = numbers
    self.threadCount = threadCount
    self.window = window
    self.cancellation = cancellation
  }

  /// `makeProducer` is called once on each thread, and `consume` may throw `StopWork`. `whileWaiting` is called at least
  /// ten times a second. All threads have ended by the time this returns or throws.
  package func run(
    makeProducer: @escaping @Sendable () -> (Int) throws -> Item, consume: (Int, Item) throws -> Void,
    whileWaiting: () throws -> Void = {}
  ) throws {
    let first = numbers.lowerBound
    let queue = Monitor(Queue(nextToStart: first, nextToConsume: first, end: numbers.upperBound))
    var threads: [DeepThread] = []
    defer {
      queue.update { $0.end = first }
      for thread in threads { thread.join() }
    }
    for _ in 0..<threadCount {
      threads.append(try .worker { [window] in Self.work(on: queue, window: window, produce: makeProducer()) })
    }
    for number in numbers {
      let result = try queue.update { queue in
        try cancellation.check()
        try whileWaiting()
        return queue.finished[number] != nil
      } then: {
        $0.finished.removeValue(forKey: number)
      }
      do { if let result { try consume(number, result.get()) } } catch is StopWork { return }
      queue.update { $0.nextToConsume = number + 1 }
    }
  }

  private static func work(on queue: Monitor<Queue>, window: Int, produce: (Int) throws -> Item) {
    func claim() -> Int? {
      queue.update { queue in
        queue.nextToStart >= queue.end || queue.nextToStart - queue.nextToConsume < window
      } then: { queue in
        guard queue.nextToStart < queue.end else { return nil }
        queue.nextToStart += 1
        return queue.nextToStart - 1
      }
    }
    while let number = claim() {
      let result = Result { try produce(number) }
      queue.update { queue in
        queue.finished[number] = result
        if case .failure = result { queue.end = min(queue.end, number) }
      }
    }
  }
}

/// Ends an `OrderedWork` early, without an error.
package struct StopWork: Error {
  package init() {}
}
