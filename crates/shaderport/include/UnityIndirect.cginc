// Reading the arguments of an indirect draw. Define UNITY_INDIRECT_DRAW_ARGS as one of the two structs first.
// WebGPU's instance index, and its vertex index in a draw without indices, already count from the
// draw's start, so these are the forms that Unity uses on WebGPU.
#ifndef UNITY_INDIRECT_INCLUDED
#define UNITY_INDIRECT_INCLUDED

uint unity_BaseCommandID;

uint GetCommandID(uint drawID)
{
    return drawID + unity_BaseCommandID;
}

struct IndirectDrawArgs
{
    uint vertexCountPerInstance, instanceCount, startVertex, startInstance;
};

struct IndirectDrawIndexedArgs
{
    uint indexCountPerInstance, instanceCount, startIndex, baseVertexIndex, startInstance;
};

void GetIndirectDrawArgs(out IndirectDrawArgs draw, ByteAddressBuffer commands, uint command)
{
    IndirectDrawArgs words = { commands.Load4(16 * command) };
    draw = words;
}

void GetIndirectDrawArgs(out IndirectDrawIndexedArgs draw, ByteAddressBuffer commands, uint command)
{
    IndirectDrawIndexedArgs words = { commands.Load4(20 * command), commands.Load(20 * command + 16) };
    draw = words;
}

// The `_Base` forms include the draw's start.
#define UNITY_INDIRECT_INSTANCES(Draw) \
    uint GetIndirectInstanceCount(Draw draw) { return draw.instanceCount; } \
    uint GetIndirectInstanceID(Draw draw, uint index) { return index - draw.startInstance; } \
    uint GetIndirectInstanceID_Base(Draw draw, uint index) { return index; }

UNITY_INDIRECT_INSTANCES(IndirectDrawArgs)
uint GetIndirectVertexCount(IndirectDrawArgs draw) { return draw.vertexCountPerInstance; }
uint GetIndirectVertexID(IndirectDrawArgs draw, uint index) { return index - draw.startVertex; }
uint GetIndirectVertexID_Base(IndirectDrawArgs draw, uint index) { return index; }

UNITY_INDIRECT_INSTANCES(IndirectDrawIndexedArgs)
uint GetIndirectVertexCount(IndirectDrawIndexedArgs draw) { return draw.indexCountPerInstance; }
uint GetIndirectVertexID(IndirectDrawIndexedArgs draw, uint index) { return index; }
uint GetIndirectVertexID_Base(IndirectDrawIndexedArgs draw, uint index) { return index + draw.startIndex; }

// The same for the current draw, once InitIndirectDrawArgs has read it.
#ifdef UNITY_INDIRECT_DRAW_ARGS
ByteAddressBuffer unity_IndirectDrawArgs;
static UNITY_INDIRECT_DRAW_ARGS globalIndirectDrawArgs;

void InitIndirectDrawArgs(uint drawID)
{
    GetIndirectDrawArgs(globalIndirectDrawArgs, unity_IndirectDrawArgs, GetCommandID(drawID));
}

#define UNITY_INDIRECT_CURRENT(Part) \
    uint GetIndirect##Part##Count() { return GetIndirect##Part##Count(globalIndirectDrawArgs); } \
    uint GetIndirect##Part##ID(uint index) { return GetIndirect##Part##ID(globalIndirectDrawArgs, index); } \
    uint GetIndirect##Part##ID_Base(uint index) { return GetIndirect##Part##ID_Base(globalIndirectDrawArgs, index); }

UNITY_INDIRECT_CURRENT(Instance)
UNITY_INDIRECT_CURRENT(Vertex)
#endif

#endif
