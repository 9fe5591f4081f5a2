// One call for each of Embree's ray interfaces.
#pragma once

#include "world.hpp"

enum Mode { single, packet, coherent };
template <int lanes>  // a block of pixels, 4 wide
using Rays = std::conditional_t<lanes == 8, RTCRayHit8, RTCRayHit16>;

inline void intersect_one(RTCScene world, RTCRayHit& query) {
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(world, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(world, &context, &query);
#endif
}

inline void occluded_one(RTCScene world, RTCRay& ray) {
#if RTC_VERSION_MAJOR >= 4
    rtcOccluded1(world, &ray);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(world, &context, &ray);
#endif
}

template <bool shadow, int lanes>
inline void trace(RTCScene world, Mode mode, const int* valid, Rays<lanes>& rays) {
#if RTC_VERSION_MAJOR >= 4
    RTCIntersectArguments hit_args;
    RTCOccludedArguments shadow_args;
    rtcInitIntersectArguments(&hit_args);
    rtcInitOccludedArguments(&shadow_args);
    if (mode == coherent) hit_args.flags = shadow_args.flags = RTC_RAY_QUERY_FLAG_COHERENT;
#define INTERSECT(ray) world, ray, &hit_args
#define OCCLUDED(ray) world, ray, &shadow_args
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (mode == coherent) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
#define INTERSECT(ray) world, &context, ray
#define OCCLUDED(ray) world, &context, ray
#endif
    if (mode != single) {
        if constexpr (lanes == 8) {
            shadow ? rtcOccluded8(valid, OCCLUDED(&rays.ray)) : rtcIntersect8(valid, INTERSECT(&rays));
        } else {
            shadow ? rtcOccluded16(valid, OCCLUDED(&rays.ray)) : rtcIntersect16(valid, INTERSECT(&rays));
        }
        return;
    }
    for (int i = 0; i < lanes; ++i) {
        if (!valid[i]) continue;
        RTCRayHit one = rtcGetRayHitFromRayHitN(reinterpret_cast<RTCRayHitN*>(&rays), lanes, i);
        shadow ? rtcOccluded1(OCCLUDED(&one.ray)) : rtcIntersect1(INTERSECT(&one));
        rays.ray.tfar[i] = one.ray.tfar;
        if (!shadow) rtcCopyHitToHitN(reinterpret_cast<RTCHitN*>(&rays.hit), &one.hit, lanes, i);
    }
}
