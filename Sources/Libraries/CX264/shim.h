#include <stdint.h>
#include <x264.h>

// The library is loaded at run time, so its functions are called through pointers of these types.
typedef __typeof__(&x264_param_default_preset) X264SetPreset;
typedef __typeof__(&x264_param_parse) X264SetOption;
typedef __typeof__(&x264_picture_init) X264InitPicture;
typedef __typeof__(&x264_encoder_open) X264Open;
typedef __typeof__(&x264_encoder_headers) X264GetHeaders;
typedef __typeof__(&x264_encoder_encode) X264Encode;
typedef __typeof__(&x264_encoder_delayed_frames) X264CountDelayed;
typedef __typeof__(&x264_encoder_close) X264Close;
