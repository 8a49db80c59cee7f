// Vertex colors times a color and a texture, under a fixed sun. Its pass has no LightMode, so the built-in
// pipeline and URP both draw it.
Shader "Quadrille/Surface"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            fixed4 _Color;
            sampler2D _MainTex;

            struct v2f
            {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                half3 light : TEXCOORD1;
            };

            v2f vert(appdata_full v)
            {
                half3 color = v.color.rgb;
                #ifndef UNITY_COLORSPACE_GAMMA
                color = GammaToLinearSpace(color);
                #endif
                half sun = saturate(dot(UnityObjectToWorldNormal(v.normal), half3(0.48, 0.8, -0.36)));
                v2f o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                o.light = color * _Color.rgb * (0.45 + 0.6 * sun);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                return fixed4(tex2D(_MainTex, i.uv).rgb * i.light, 1);
            }
            ENDCG
        }
    }
}
