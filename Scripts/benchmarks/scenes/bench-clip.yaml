# A clip with a caption over it. The benchmark makes clip.mp4 and clip.srt.
canvas: {width: 1920, height: 1080, fps: 30}
body:
  video: clip.mp4
  modifiers:
    - overlay:
        alignment: bottom
        content:
          captions: {file: clip.srt, highlight: yellow}
          modifiers:
            - font: {size: 56, weight: semibold}
            - foregroundStyle: white
            - padding: {horizontal: 28, vertical: 14}
            - background: {content: black.opacity(0.7), in: {roundedRectangle: 16}}
            - padding: {bottom: 80}
