import FlipbookCPU
import FlipbookCore
import FlipbookRenderTree
import Synchronization

/// Hands the composers of one job on to the next, with their buffers and caches. Rows of a batch look much alike.
package final class SpareComposers: Sendable {
  fileprivate struct Build: Equatable {
    let cacheBudget: Int
    let threads: Int
  }

  /// It is with one thread at a time.
  fileprivate struct Spare: @unchecked Sendable {
    let build: Build
    let composer: Composer
  }

  fileprivate let spares: Mutex<[Spare]> = Mutex([])

  package init() {}

  func lend(cacheBudget: Int, threads: Int) -> any RenderBackend {
    let build = Build(cacheBudget: cacheBudget, threads: threads)
    let spare = spares.withLock { spares in
      spares.removeAll { $0.build != build }
      return spares.popLast()
    }
    return Loan(spare ?? Spare(build: build, composer: Composer(cacheBudget: cacheBudget, threads: threads)), of: self)
  }
}

private final class Loan: RenderBackend {
  private let spare: SpareComposers.Spare
  private let lender: SpareComposers

  init(_ spare: SpareComposers.Spare, of lender: SpareComposers) {
    self.spare = spare
    self.lender = lender
  }

  deinit { lender.spares.withLock { [spare] in $0.append(spare) } }

  var changedAreas: [FrameArea]? { spare.composer.changedAreas }

  func render(_ picture: Picture, into frame: inout Frame) throws { try spare.composer.render(picture, into: &frame) }
}
