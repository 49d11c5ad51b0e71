import FlipbookCore

/// One frame, ready to rasterise. The root's space is pixels.
package struct Picture: Sendable {
  package var width: Int
  package var height: Int
  package var background: Color
  package var root: RenderNode

  package init(width: Int, height: Int, background: Color, root: RenderNode) {
    self.width = width
    self.height = height
    self.background = background
    self.root = root
  }
}

/// Turns pictures into pixels. Each worker thread has its own, and the bytes depend on the picture alone.
package protocol RenderBackend: AnyObject {
  /// Overwrites every pixel of `frame`, which has the picture's size.
  func render(_ picture: Picture, into frame: inout Frame) throws
  /// Outside these areas, the last frame is the same as the one before it. `nil` if that is not known.
  var changedAreas: [FrameArea]? { get }
}

extension RenderBackend {
  package var changedAreas: [FrameArea]? { nil }
}
