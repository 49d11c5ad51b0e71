import FlipbookDevice
import FlipbookGPU
import FlipbookJobs

/// The devices that EGL finds.
package struct InstalledGPUs: GPUSupply {
  package init() {}

  package var mayHaveHardware: Bool { GPUDevice.mayHaveHardware }

  package func devices(withSoftware: Bool) throws -> [GPUDevice] {
    let devices = try GPUDevice.all()
    // Where there is a card, its failure is news, and no reason to crawl on a stand-in.
    let cards = devices.filter { !$0.isSoftware }
    return cards.isEmpty && withSoftware ? devices : cards
  }

  package func start(_ device: GPUDevice) throws -> GPUBackend {
    let queue = try GPUQueue(device)
    return GPUBackend(name: queue.deviceName, isSoftware: queue.isSoftware) { source, share in
      GPUComposer(queue: queue, cacheBudget: source.cacheBudget(of: share))
    }
  }
}
