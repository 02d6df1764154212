add_folder(base base USES fmt::fmt nlohmann_json::nlohmann_json lib::xxhash Threads::Threads)
add_folder(contract contract USES base)
add_folder(runtime runtime USES contract)
add_folder(token_names tokenizer/names USES base)
if(CORPUSMILL_PYTHON)
  # Of the other libraries, the trainer needs only what reads token shards and weights.
  add_folder(formats trainer/standalone USES base ZLIB::ZLIB)
  target_sources(formats PRIVATE corpus/byte_stream.cpp formats/safetensors_header.cpp formats/tensor_pickle.cpp
                                 formats/token_shard_reader.cpp formats/zip_reader.cpp)
  include(trainer/targets.cmake)
  return()
endif()

add_folder(unicode base/unicode USES base ICU::uc simdjson::simdjson)
add_folder(corpus corpus USES contract unicode lib::bz2 lib::isal lib::lzma lib::zstd ${CMAKE_DL_LIBS})
add_folder(tokenizer tokenizer WITH models sources steps text tuned
           USES contract token_names unicode Boost::headers lib::onig lib::sentencepiece lib::protobuf-lite)
add_folder(tokenizer_training tokenizer/training
           USES tokenizer corpus lib::mecab lib::sentencepiece_train lib::absl_raw_hash_set)
add_folder(where curation/where USES corpus)
add_folder(urls curation/urls USES corpus)
add_folder(curation_words curation/words USES tokenizer)
add_folder(shingles curation/shingles USES curation_words)
add_folder(fasttext curation/fasttext USES corpus tokenizer)
add_folder(curation_quality curation/quality USES contract curation_words)
add_folder(evaluation curation/evaluation USES corpus shingles)
add_folder(curation curation WITH filters
           USES corpus tokenizer curation_quality evaluation fasttext where urls lib::yaml-cpp)
# A filter's file specializes a template that the chain has used before it.
set_source_files_properties(curation/filter_chain.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_folder(formats formats USES corpus lib::deflate)
add_folder(shuffle shuffle USES formats)
add_folder(duplicates duplicates USES shingles Boost::headers)
add_folder(inspect inspect USES trainer_output formats tokenizer)
add_folder(fetch fetch USES contract CURL::libcurl lib::crypto lib::yaml-cpp)

add_folder(documents stages/documents USES runtime curation duplicates shuffle)
add_folder(curate_stages stages/curate USES documents)
add_folder(shard_stages stages/shard USES documents)
add_folder(train_tokenizer_stages stages/train_tokenizer USES shard_stages tokenizer_training)
add_folder(encode_stages stages/encode USES documents)
add_folder(merge_stages stages/merge USES runtime formats)

add_program(corpusmill-fetch fetch_main.cpp fetch runtime)
add_program(corpusmill-curate curate_main.cpp curate_stages)
add_program(corpusmill-shard shard_main.cpp shard_stages)
add_program(corpusmill-train-tokenizer train_tokenizer_main.cpp train_tokenizer_stages)
add_program(corpusmill-tokenize tokenize_main.cpp encode_stages)
add_program(corpusmill-merge merge_main.cpp merge_stages)
add_program(corpusmill-inspect inspect_main.cpp inspect runtime)
add_program(corpusmill-command command_main.cpp runtime)

# Arrow and libarchive are slow to load, so the workers load them only when they meet a table or an archive.
add_module(archives lib::archive)
if(CORPUSMILL_ARROW)
  add_module(tables lib::parquet lib::arrow nlohmann_json::nlohmann_json)
endif()

if(CORPUSMILL_HDF5)
  add_folder(retro retro USES formats tokenizer lib::hdf5)
  add_folder(retro_stages stages/retro USES retro documents)
  add_program(corpusmill-retro retro_main.cpp retro_stages)
endif()

include(trainer/targets.cmake)
