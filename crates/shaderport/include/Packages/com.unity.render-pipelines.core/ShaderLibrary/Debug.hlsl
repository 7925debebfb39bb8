// Its functions serve the editor's Rendering Debugger (DEBUG_DISPLAY), which this library leaves out.
