import FlipbookCore

/// The kinds of file that ffmpeg may read for a scene, by its names for them.
enum Container {
  /// Each holds its own pictures and sound. For a playlist, a numbered sequence and some others, ffmpeg would open
  /// further files, and new ones of that sort come with new versions.
  static let readable: String = [
    "mov,matroska,avi,mpegts,mpeg,flv,live_flv,asf,ogg,mxf,gxf,dv,nut,rm,wtv,swf,bink,smk,gif,apng",
    "ivf,yuv4mpegpipe,mpegvideo,m4v,h261,h263,h264,hevc,vvc,obu,av1,vc1,dirac,dnxhd,mjpeg",
    "wav,w64,aiff,caf,au,voc,iff,ircam,nistsphere,dsf,flac,wv,ape,tta,tak,shn,mlp,truehd",
    "mp3,aac,loas,ac3,eac3,dts,dtshd,amr,amrnb,amrwb,mpc,mpc8,oma,xwma",
  ].joined(separator: ",")

  /// `nil` unless the complaint is like `[hls @ 0x55d0] Format not on whitelist '...'`.
  static func refusal(of path: String, after complaint: String) -> Diagnostic? {
    guard complaint.hasPrefix("["), complaint.holds("Format not on whitelist") else { return nil }
    let name = complaint.dropFirst().prefix { $0 != " " && $0 != "," }
    if ["hls", "concat", "dash", "imf"].contains(name) { return playlist(path) }
    if name == "image2" || name.hasSuffix("_pipe") {
      return .unreadableMedia(path, "it is a still picture", hint: "show it with `image`")
    }
    if name == "tty" { return .unreadableMedia(path, "it is text", hint: "check the name") }
    return .unreadableMedia(
      path, "its format, `\(name)`, is not one that flipbook reads", hint: "convert it first: `ffmpeg -i FILE clip.mp4`"
    )
  }

  static func playlist(_ path: String) -> Diagnostic {
    .unreadableMedia(
      path, "it is a playlist, which names other files", hint: "join them first: `ffmpeg -i LIST -c copy clip.mp4`")
  }
}
