// The newer name of the same file.
#include "TextCoreProperties.cginc"
