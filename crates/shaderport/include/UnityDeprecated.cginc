// Unity keeps its older lighting terms under this name. Here they come with UnityStandardBRDF.cginc
// and UnityImageBasedLighting.cginc, and including this file alone declares nothing, as in Unity.
