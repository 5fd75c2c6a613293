#include "io/video/webm.hpp"

#include <ebml/EbmlHead.h>
#include <ebml/EbmlSubHead.h>
#include <ebml/EbmlVoid.h>
#include <ebml/MemIOCallback.h>
#include <matroska/KaxCluster.h>
#include <matroska/KaxCuesData.h>
#include <matroska/KaxSeekHead.h>
#include <matroska/KaxSegment.h>
#include <matroska/KaxSemantic.h>

#include <algorithm>

namespace kerf {
namespace {

namespace mkv = libmatroska;
using libebml::AddNewChild;
using libebml::GetChild;

constexpr std::uint64_t kNanosecondsPerTick = 1'000'000;  // WebM counts milliseconds.

void write_head(libebml::IOCallback& out) {
    libebml::EbmlHead head;
    GetChild<libebml::EDocType>(head).SetValue("webm");
    GetChild<libebml::EDocTypeVersion>(head).SetValue(2);
    GetChild<libebml::EDocTypeReadVersion>(head).SetValue(2);
    head.Render(out, true);
}

void describe_file(mkv::KaxInfo& info, std::uint64_t nanoseconds) {
    GetChild<mkv::KaxTimecodeScale>(info).SetValue(kNanosecondsPerTick);
    GetChild<mkv::KaxDuration>(info).SetValue(static_cast<double>(nanoseconds) / kNanosecondsPerTick);
    GetChild<mkv::KaxMuxingApp>(info).SetValueUTF8("Kerf");
    GetChild<mkv::KaxWritingApp>(info).SetValueUTF8("Kerf");
}

void describe_track(mkv::KaxTrackEntry& track, const glm::uvec2& size, std::uint64_t frame_nanoseconds) {
    track.SetGlobalTimecodeScale(kNanosecondsPerTick);
    GetChild<mkv::KaxTrackNumber>(track).SetValue(1);
    GetChild<mkv::KaxTrackUID>(track).SetValue(1);
    GetChild<mkv::KaxTrackType>(track).SetValue(track_video);
    GetChild<mkv::KaxCodecID>(track).SetValue("V_VP8");
    GetChild<mkv::KaxTrackDefaultDuration>(track).SetValue(frame_nanoseconds);
    auto& video = GetChild<mkv::KaxTrackVideo>(track);
    GetChild<mkv::KaxVideoPixelWidth>(video).SetValue(size.x);
    GetChild<mkv::KaxVideoPixelHeight>(video).SetValue(size.y);
}

// A cluster starts with a key frame, and a cue tells a player where to find it.
void write_cluster(std::span<VideoPacket> packets, std::uint64_t start, std::uint64_t frame_nanoseconds,
                   mkv::KaxSegment& segment, libebml::IOCallback& out) {
    const auto& track = GetChild<mkv::KaxTrackEntry>(GetChild<mkv::KaxTracks>(segment));
    auto& cues = GetChild<mkv::KaxCues>(segment);
    auto& cue = AddNewChild<mkv::KaxCuePoint>(cues);
    GetChild<mkv::KaxCueTime>(cue).SetValue(start / kNanosecondsPerTick);
    auto& place = GetChild<mkv::KaxCueTrackPositions>(cue);
    GetChild<mkv::KaxCueTrack>(place).SetValue(1);
    GetChild<mkv::KaxCueClusterPosition>(place).SetValue(segment.GetRelativePosition(out.getFilePointer()));

    mkv::KaxCluster cluster;
    cluster.SetParent(segment);
    cluster.InitTimecode(start / kNanosecondsPerTick, kNanosecondsPerTick);
    GetChild<mkv::KaxClusterTimecode>(cluster).SetValue(start / kNanosecondsPerTick);
    for (std::uint64_t time = start; VideoPacket & packet : packets) {
        auto& block = AddNewChild<mkv::KaxSimpleBlock>(cluster);
        block.SetParent(cluster);
        block.SetKeyframe(packet.is_key);
        // The block deletes the buffer, which only points at the bytes.
        block.AddFrame(track, time,
                       *new mkv::DataBuffer(reinterpret_cast<binary*>(packet.bytes.data()),
                                            static_cast<uint32>(packet.bytes.size())));
        time += frame_nanoseconds;
    }
    cluster.Render(out, cues);
}

}  // namespace

std::string webm_bytes(std::span<VideoPacket> packets, const glm::ivec2& size, int frames_per_second) {
    constexpr std::uint64_t kRoomForIndex = 100;
    const std::uint64_t frame_nanoseconds = 1'000'000'000U / static_cast<unsigned>(frames_per_second);
    libebml::MemIOCallback out;
    write_head(out);
    mkv::KaxSegment segment;
    segment.WriteHead(out, 8);
    const std::uint64_t body = out.getFilePointer();
    libebml::EbmlVoid room;
    room.SetSize(kRoomForIndex);
    room.Render(out);
    auto& info = GetChild<mkv::KaxInfo>(segment);
    describe_file(info, packets.size() * frame_nanoseconds);
    info.Render(out, true);
    auto& tracks = GetChild<mkv::KaxTracks>(segment);
    describe_track(GetChild<mkv::KaxTrackEntry>(tracks), size, frame_nanoseconds);
    tracks.Render(out);

    for (auto first = packets.begin(); first != packets.end();) {
        const auto next = std::ranges::find_if(first + 1, packets.end(), &VideoPacket::is_key);
        write_cluster({first, next}, static_cast<std::uint64_t>(first - packets.begin()) * frame_nanoseconds,
                      frame_nanoseconds, segment, out);
        first = next;
    }
    auto& cues = GetChild<mkv::KaxCues>(segment);
    cues.Render(out);
    mkv::KaxSeekHead index;
    index.IndexThis(info, segment);
    index.IndexThis(tracks, segment);
    index.IndexThis(cues, segment);
    room.ReplaceWith(index, out);
    segment.ForceSize(out.getFilePointer() - body);
    segment.OverwriteHead(out);
    return {reinterpret_cast<const char*>(out.GetDataBuffer()),
            static_cast<std::size_t>(out.GetDataBufferSize())};
}

}  // namespace kerf
