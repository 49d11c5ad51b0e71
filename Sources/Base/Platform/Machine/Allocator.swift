import CAllocator
import FlipbookCore

/// Has our own program's allocator keep the memory that is freed, instead of handing it back to the system.
///
/// The encoder of each segment of a video takes hundreds of megabytes, and each frame of a clip tens. Having the kernel
/// clear them anew each time would be a sixth of the render.
package func keepFreedMemory() { keepsFreedMemory }

private let keepsFreedMemory: Void = {
  // The options' numbers differ between versions.
  guard let version = dlsym(nil, "mi_version"),
    unsafeBitCast(version, to: AllocatorVersion.self)() == MI_MALLOC_VERSION,
    let disable = dlsym(nil, "mi_option_disable"), let reserve = dlsym(nil, "mi_reserve_os_memory"),
    case let memory = Machine.memoryLimit, memory >= 4 << 30
  else { return }
  unsafeBitCast(disable, to: AllocatorDisable.self)(mi_option_allow_decommit)
  _ = unsafeBitCast(reserve, to: AllocatorReserve.self)(min(memory / 4, Machine.coreCount << 30), false, false)
}()
