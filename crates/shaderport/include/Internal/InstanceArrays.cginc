// Per-instance values under INSTANCING_ON. The buffer that ends with the name `Props` is the
// uniform `PropsArray`: an array of structs, with a member for each property.
#define UNITY_INSTANCING_ENABLED

// The default leaves room for 24 float4 properties in WebGPU's 64 KiB uniform binding.
#if defined(UNITY_FORCE_MAX_INSTANCE_COUNT)
#define UNITY_INSTANCED_ARRAY_SIZE UNITY_FORCE_MAX_INSTANCE_COUNT
#else
#define UNITY_INSTANCED_ARRAY_SIZE 128
#endif

#define UNITY_INSTANCING_BUFFER_START(name) struct name##Instance {
#define UNITY_DEFINE_INSTANCED_PROP(Type, name) Type name;
#define UNITY_INSTANCING_BUFFER_END(array) } array##Array[UNITY_INSTANCED_ARRAY_SIZE];

#define UNITY_INSTANCED_PROP_OF(array, name) array##Array[unity_InstanceID].name
#define UNITY_INSTANCED_PROP(name) UNITY_INSTANCED_PROP_OF(unity_Props, name)
#define UNITY_ACCESS_INSTANCED_PROP(...) \
    UNITY_THIRD_ARGUMENT(__VA_ARGS__, UNITY_INSTANCED_PROP_OF, UNITY_INSTANCED_PROP, 0)(__VA_ARGS__)

#ifndef UNITY_DONT_INSTANCE_OBJECT_MATRICES
struct UnityObjectInstance
{
    float4x4 unity_ObjectToWorldArray;
    float4x4 unity_WorldToObjectArray;
};
UnityObjectInstance unity_Builtins0Array[UNITY_INSTANCED_ARRAY_SIZE];
#define unity_ObjectToWorld unity_Builtins0Array[unity_InstanceID].unity_ObjectToWorldArray
#define unity_WorldToObject unity_Builtins0Array[unity_InstanceID].unity_WorldToObjectArray
#endif
