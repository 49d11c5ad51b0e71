import FlipbookCore
import FlipbookJobs
import FlipbookLayout
import FlipbookPaint
import FlipbookRenderTree

extension CompiledScene {
  package var playsMedia: Bool { scene.playsMedia }

  package func identify(at time: Fraction) throws -> PictureIdentity {
    do {
      let frame = try evaluator.paint(at: time, pictureAccess: .identify)
      let picture = picture(of: frame.tree)
      return PictureIdentity(
        digest: picture.digest, picture: frame.hasStandIns ? nil : picture, hasFootage: frame.hasFootage,
        slide: settledSlide(in: frame.layout))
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
