import FlipbookCore

/// Tells apart all builds of this code, and all states of the libraries that it and ffmpeg load, for keys that are
/// stored on disk. `nil` if the linker has left no build id.
package let buildIdentity: Digest? = {
  // Swift's Glibc module leaves out GNU's extensions. The second of the four answers is where the file starts.
  typealias Locate = @convention(c) (UnsafeRawPointer, UnsafeMutablePointer<UnsafeRawPointer?>) -> Int32
  var answers = [UnsafeRawPointer?](repeating: nil, count: 4)
  guard let locate = dlsym(nil, "dladdr"), unsafeBitCast(locate, to: Locate.self)(#dsohandle, &answers) != 0 else {
    return nil
  }
  // The id is a note of the type 3, named GNU, in the first page of the file that holds this code.
  let page = Array(UnsafeRawBufferPointer(start: answers[1], count: 4096))
  guard let name = page.firstRange(of: [3, 0, 0, 0] + "GNU\0".utf8), name.lowerBound >= 4 else { return nil }
  let id = Array(page[name.upperBound...].prefix(Int(page[name.lowerBound - 4])))
  // Installing or upgrading any library rewrites the loader's cache.
  let libraries = fileStatus("/etc/ld.so.cache")?.stamp ?? Digest()
  return Digest().adding(bytes: id).adding(libraries).adding(environmentVariable("LD_LIBRARY_PATH") ?? "")
}()
