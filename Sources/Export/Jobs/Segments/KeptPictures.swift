import FlipbookCore
import FlipbookRenderTree
import Synchronization

/// Pictures that were laid out to identify their frames, and are kept within a budget to spare laying them out again.
final class KeptPictures: Sendable {
  private struct Contents {
    var pictures: [Int: Picture] = [:]
    var counted: Set<ObjectIdentifier> = []
    var bytesLeft: Int

    /// Roughly what a node keeps in memory.
    mutating func bytes(of node: RenderNode) -> Int {
      switch node {
      case .fill(let path, _), .stroke(let path, _, _): 200 + 64 * path.segments.count
      case .glyphs(let run, _): 200 + shared(run.layout, bytes: 32 * run.count)
      case .image(let bitmap, _): 64 + shared(bitmap, bytes: bitmap.pixels.count)
      case .clip(let path, let content): 64 * (1 + path.segments.count) + bytes(of: content)
      case .sprites(let list, let pictures): pictures.reduce(32 * list.copies.count) { $0 + bytes(of: $1) }
      // Their arguments may be large, and their layout is nothing beside their drawing.
      case .effect, .transition, .pipeline: node.children.reduce(1 << 18) { $0 + bytes(of: $1) }
      default: node.children.reduce(100) { $0 + bytes(of: $1) }
      }
    }

    private mutating func shared(_ object: AnyObject, bytes: Int) -> Int {
      counted.insert(ObjectIdentifier(object)).inserted ? bytes : 0
    }
  }

  private let contents: Mutex<Contents>

  init(budget: Int) { contents = Mutex(Contents(bytesLeft: budget)) }

  func keep(_ picture: Picture, ofFrame number: Int) {
    contents.withLock { contents in
      guard contents.bytesLeft > 0 else { return }
      let bytes = contents.bytes(of: picture.root)
      contents.bytesLeft -= bytes
      contents.pictures[number] = picture
    }
  }

  func take(frame number: Int) -> Picture? { contents.withLock { $0.pictures.removeValue(forKey: number) } }
}
