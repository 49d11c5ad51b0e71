import FlipbookRaster

/// The colours of a paint, a block at a time.
protocol Shading<L> {
  associatedtype L: Lanes
  /// Called before the blocks of each span.
  mutating func start(_ span: Span)
  mutating func block(at x: Int) -> Block<L>
}

/// Lays a paint onto a surface through spans of coverage.
struct Brush<L: Lanes> {
  let pool: BufferPool
  let target: Surface
  let opacity: Int16
  /// Whether neither the paint nor the opacity lets anything show through.
  let hides: Bool

  @inline(never) func fill(_ spans: UnsafeBufferPointer<Span>, with paint: some Shading<L>) {
    var shading = paint
    let surface = target
    let fade = Words(repeating: opacity)
    let isFaded = opacity < 16384
    let hides = hides
    for span in spans {
      shading.start(span)
      let row = surface[span.y]
      var x = span.minX
      // Written out three times, because a closure for the rule is not always inlined.
      if let coverage = span.coverage {
        repeat {
          let share = L.scale(Words(at: coverage + x), by: fade)
          row.store(shading.block(at: x).scaled(by: share).over(row.load(x)), at: x)
          x &+= 16
        } while x < span.maxX
      } else if hides {
        repeat {
          row.store(shading.block(at: x), at: x)
          x &+= 16
        } while x < span.maxX
      } else {
        repeat {
          var block = shading.block(at: x)
          if isFaded { block = block.scaled(by: fade) }
          row.store(block.isOpaque ? block : block.over(row.load(x)), at: x)
          x &+= 16
        } while x < span.maxX
      }
    }
  }

  /// The same for one colour, with all that does not depend on the pixel worked out first.
  @inline(never) func fill(_ spans: UnsafeBufferPointer<Span>, with pixel: SIMD4<Int16>) {
    let surface = target
    let fade = Words(repeating: opacity)
    let color = Block<L>(repeating: pixel)
    let solid = color.scaled(by: fade)
    let hides = solid.isOpaque
    for span in spans {
      let row = surface[span.y]
      var x = span.minX
      if let coverage = span.coverage {
        repeat {
          row.store(color.scaled(by: L.scale(Words(at: coverage + x), by: fade)).over(row.load(x)), at: x)
          x &+= 16
        } while x < span.maxX
      } else if hides {
        repeat {
          row.store(solid, at: x)
          x &+= 16
        } while x < span.maxX
      } else {
        repeat {
          row.store(solid.over(row.load(x)), at: x)
          x &+= 16
        } while x < span.maxX
      }
    }
  }
}
