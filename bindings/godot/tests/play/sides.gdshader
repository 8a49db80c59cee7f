// Green for the front of a face, and red for its back. Blue is a front whose normal points away.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled;

void fragment() {
	vec3 facing = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	facing *= sign(dot(facing, VIEW));
	ALBEDO = !FRONT_FACING ? vec3(1, 0, 0) : dot(NORMAL, facing) < -0.5 ? vec3(0, 0, 1) : vec3(0, 1, 0);
}
