//! Fog, by each vertex's distance from the camera.

use shaderport_grammar::FogMode;

use super::Stages;
use crate::template::emit;

const SCENE_MODES: [(&str, FogMode); 3] =
    [("FOG_LINEAR", FogMode::Linear), ("FOG_EXP", FogMode::Exp), ("FOG_EXP2", FogMode::Exp2)];

const SCENE_HAS_FOG: &str = "defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)";

impl Stages<'_> {
    /// Fogs `$color`: always if the pass gives a mode with its numbers, else only where the scene has fog.
    pub(super) fn fog(&mut self) {
        let fog = &self.settings.fog;
        let mode = fog.mode.unwrap_or(FogMode::Global);
        let stands_alone = match mode {
            FogMode::Off => return,
            FogMode::Global => false,
            FogMode::Linear => fog.range.is_some(),
            FogMode::Exp | FogMode::Exp2 => fog.density.is_some(),
        };
        if !stands_alone {
            self.head.line("#pragma multi_compile_fog\n");
            self.guard_fog(&format!("#if {SCENE_HAS_FOG}"));
        }
        self.varying("$visibility", 1);
        let position = self.view_position();
        emit!(self.vertex, "    float $range = length({position});");
        for (keyword, scene_mode) in SCENE_MODES {
            if mode == scene_mode || mode == FogMode::Global {
                let condition = (mode == FogMode::Global).then(|| format!("defined({keyword})"));
                let visibility = self.visibility(scene_mode);
                self.vertex.line_if(condition.as_deref(), format_args!("    $o.$visibility = saturate({visibility});"));
            }
        }
        let color = fog.color.as_ref().map_or("unity_FogColor".into(), |color| self.uniforms.color(Some(color)));
        emit!(self.fragment, "    $color.rgb = lerp({color}.rgb, $color.rgb, $i.$visibility);");
        if !stands_alone {
            self.guard_fog("#endif");
        }
    }

    fn guard_fog(&mut self, directive: &str) {
        [&mut self.varyings, &mut self.vertex, &mut self.fragment].into_iter().for_each(|part| part.line(directive));
    }

    /// The share of the colour that is left at `$range`, by the pass's numbers or else the scene's.
    fn visibility(&mut self, mode: FogMode) -> String {
        let fog = &self.settings.fog;
        match (mode, &fog.range, &fog.density) {
            (FogMode::Linear, Some([near, far]), _) => {
                let (near, far) = (self.uniforms.number(near), self.uniforms.number(far));
                format!("({far} - $range) / ({far} - {near})")
            }
            (FogMode::Linear, None, _) => "$range * unity_FogParams.z + unity_FogParams.w".into(),
            (FogMode::Exp, _, Some(density)) => format!("exp(-({} * $range))", self.uniforms.number(density)),
            (FogMode::Exp, _, None) => "exp2(-(unity_FogParams.y * $range))".into(),
            (_, _, Some(density)) => format!("exp(-pow({} * $range, 2))", self.uniforms.number(density)),
            (_, _, None) => "exp2(-pow(unity_FogParams.x * $range, 2))".into(),
        }
    }
}
