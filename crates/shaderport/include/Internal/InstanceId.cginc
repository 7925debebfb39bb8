// Which instance is being drawn, in the variants that draw several.
static uint unity_InstanceID;
int unity_BaseInstanceID, unity_InstanceCount;

void UnitySetupInstanceID(uint id)
{
    unity_InstanceID = id + unity_BaseInstanceID;
}

#define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#define UNITY_GET_INSTANCE_ID(from) from.instanceID
#define UNITY_TRANSFER_INSTANCE_ID(from, to) to.instanceID = from.instanceID

#ifdef PROCEDURAL_INSTANCING_ON
#define UNITY_PROCEDURAL_INSTANCING_ENABLED
#endif

// `#pragma instancing_options procedural:NAME` names a function that sets the instance's matrices.
#if defined(PROCEDURAL_INSTANCING_ON) && defined(UNITY_INSTANCING_PROCEDURAL_FUNC)
void UNITY_INSTANCING_PROCEDURAL_FUNC();
#define DEFAULT_UNITY_SETUP_INSTANCE_ID(from) { UnitySetupInstanceID(from.instanceID); UNITY_INSTANCING_PROCEDURAL_FUNC(); }
#else
#define DEFAULT_UNITY_SETUP_INSTANCE_ID(from) { UnitySetupInstanceID(from.instanceID); }
#endif
