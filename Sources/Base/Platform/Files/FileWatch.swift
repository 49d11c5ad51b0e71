import FlipbookCore
import Synchronization

/// Remembers what some work learnt from the file system, missing files included, and says when that no longer holds.
///
/// It asks again rather than being told, so it follows saves by rename, changed links and network folders alike.
package final class FileWatch: Sendable {
  enum Question: Hashable, Sendable {
    case kind(path: String)
    case contents(path: String)
    case names(folder: String)
  }

  private struct Answer: Sendable {
    let stamp: Digest
    /// Of a file so fresh that another write might get the same change time.
    var contents: Digest?
  }

  /// The coarsest clock of a file system, in seconds.
  private static let timeStep: Int = 2
  static let current: TaskLocal<FileWatch?> = TaskLocal(wrappedValue: nil)

  private let answers: Mutex<[Question: Answer]> = Mutex([:])

  package init() {}

  /// Notes all that `body` looks at on this thread, or through `onDeepStack`.
  package func recording<Value>(_ body: () throws -> Value) rethrows -> Value {
    try Self.current.withValue(self, operation: body)
  }

  /// Notes files that other threads have read.
  package func add(_ paths: [String]) { recording { for path in paths { Self.note(.contents(path: path)) } } }

  package func hasChanged() -> Bool {
    answers.withLock { answers in
      for (question, known) in answers {
        let now = Self.answer(question, readsContents: known.contents != nil)
        guard now.stamp == known.stamp, now.contents == known.contents else { return true }
        if known.contents != nil, !Self.isFresh(question) { answers[question]?.contents = nil }
      }
      return false
    }
  }

  /// Call it before looking, so that a change in between counts. The first answer stands.
  static func note(_ question: Question) {
    current.get()?.answers.withLock {
      if $0[question] == nil { $0[question] = answer(question, readsContents: isFresh(question)) }
    }
  }

  private static func isFresh(_ question: Question) -> Bool {
    guard case .contents(let path) = question, let status = fileStatus(path) else { return false }
    return abs(time(nil) - status.st_ctim.tv_sec) <= timeStep
  }

  private static func answer(_ question: Question, readsContents: Bool) -> Answer {
    current.withValue(nil) {
      switch question {
      case .kind(let path):
        return Answer(stamp: Digest().adding(Int(fileStatus(path).map { $0.st_mode & S_IFMT } ?? 0)))
      case .names(let folder):
        // Editors keep hidden files beside the ones that they edit.
        var names: [String] = []
        try? forEachName(inFolder: folder) { if !$0.hasPrefix(".") { names.append($0) } }
        return Answer(stamp: names.sorted().reduce(Digest()) { $0.adding($1) })
      case .contents(let path):
        guard let status = fileStatus(path) else { return Answer(stamp: Digest()) }
        let bytes = readsContents ? try? readFile(at: path, limit: 4 << 20) : nil
        return Answer(stamp: status.stamp, contents: bytes.map { Digest().adding(bytes: $0) })
      }
    }
  }
}
