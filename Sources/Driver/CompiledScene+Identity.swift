import FlipbookCore
import FlipbookJobs
import FlipbookLayout
import FlipbookPaint
import FlipbookRenderTree
import FlipbookResolve

extension CompiledScene {
  package var playsMedia: Bool { scene.playsMedia }

  package func identify(at time: Fraction) throws -> PictureIdentity {
    do {
      let frame = try evaluator.resolve(at: time, culls: true)
      let painter = FramePainter(frame, pictureAccess: .identify)
      let picture = picture(of: try TimedError.catching(at: time, painter.renderTree))
      return PictureIdentity(
        digest: picture.digest, picture: painter.hasStandIns ? nil : picture, hasFootage: painter.hasFootage,
        slide: settledSlide(in: frame.root.placed))
    } catch {
      throw Diagnostic(error)
    }
  }

  /// The slide of the outermost sequence that takes most of the canvas, unless it is changing slides.
  private func settledSlide(in view: PlacedView) -> Digest? {
    guard 2 * view.rects.exact.width * view.rects.exact.height > canvas.size.width * canvas.size.height,
      let first = view.children.first
    else {
      return nil
    }
    guard first.subview.traits.values.slide == nil else { return view.children.count == 1 ? first.node.id : nil }
    return view.children.prefix(8).lazy.compactMap(settledSlide).first
  }
}
