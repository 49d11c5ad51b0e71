import FlipbookCore

/// Notes, while a tree is built, which later event first changes each part of it. It knows nothing of state.
///
/// The parts are the entries of the outermost long lists, and all the rest.
final class EventWatch {
  /// Builds the entry at a place, after a count of events.
  typealias EntryBuilder = (TreeBuilder, _ index: Int, _ eventCount: Int) throws -> [Subview]

  struct List {
    let container: Digest
    let index: PresenceIndex
    let build: EntryBuilder
    var entries: [Int: (ids: [Digest], nextEvent: Int)] = [:]
  }

  var lists: [List] = []
  /// The node whose children are being built, unless a modifier will wrap them.
  var container: Digest?
  /// Of the part that is being built.
  private(set) var nextEvent: Int = .max
  private(set) var isInEntry: Bool = false

  func note(event: Int?) { nextEvent = min(nextEvent, event ?? .max) }

  func entry(_ build: () throws -> [Subview]) rethrows -> (views: [Subview], nextEvent: Int) {
    let outer = nextEvent
    nextEvent = .max
    isInEntry = true
    defer {
      nextEvent = outer
      isInEntry = false
    }
    let views = try build()
    return (views, nextEvent)
  }
}
