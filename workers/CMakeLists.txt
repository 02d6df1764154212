add_folder(task task USES fmt::fmt nlohmann_json::nlohmann_json lib::xxhash Threads::Threads)
add_folder(token_names tokenizer/names USES task)
if(CORPUSMILL_PYTHON)
  # Of the other libraries, the trainer needs only what reads token shards and weights.
  add_folder(formats bert/standalone USES task ZLIB::ZLIB)
  target_sources(formats PRIVATE corpus/byte_stream.cpp formats/safetensors_header.cpp formats/tensor_pickle.cpp
                                 formats/token_shard_reader.cpp formats/zip_reader.cpp)
  include(bert/targets.cmake)
  return()
endif()

add_folder(support support USES ICU::uc simdjson::simdjson)
add_folder(corpus corpus USES task support lib::bz2 lib::isal lib::lzma lib::zstd ${CMAKE_DL_LIBS})
add_folder(tokenizer tokenizer WITH models steps text tuned
           USES token_names support Boost::headers lib::onig lib::sentencepiece lib::protobuf-lite)
add_folder(tokenizer_training tokenizer/training USES tokenizer corpus lib::sentencepiece_train lib::absl_raw_hash_set)
add_folder(formats formats USES corpus lib::deflate)
add_folder(shuffle shuffle USES formats)
add_folder(shard shard USES shuffle tokenizer)
add_folder(tokenize tokenize USES shard)
add_folder(merge merge USES formats)
add_folder(inspect inspect USES bert_output formats tokenizer)
add_folder(fetch fetch USES task CURL::libcurl lib::crypto)

add_program(corpusmill-fetch fetch_main.cpp fetch)
add_program(corpusmill-shard shard_main.cpp shard)
add_program(corpusmill-train-tokenizer train_tokenizer_main.cpp tokenizer_training shard)
add_program(corpusmill-tokenize tokenize_main.cpp tokenize)
add_program(corpusmill-merge merge_main.cpp merge)
add_program(corpusmill-inspect inspect_main.cpp inspect)
add_program(corpusmill-command command_main.cpp task)

# Arrow is large and slow to load, so the workers load it only when they meet a table.
if(CORPUSMILL_ARROW)
  file(GLOB sources CONFIGURE_DEPENDS tables/*.cpp)
  add_library(tables MODULE ${sources})
  target_include_directories(tables PRIVATE .)
  target_link_libraries(tables PRIVATE lib::parquet lib::arrow)
  set_target_properties(tables PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib/corpusmill)
  use_our_warnings(tables)
endif()

if(CORPUSMILL_HDF5)
  add_folder(retro retro USES formats tokenizer lib::hdf5)
  add_program(corpusmill-retro retro_main.cpp retro)
endif()

include(bert/targets.cmake)
