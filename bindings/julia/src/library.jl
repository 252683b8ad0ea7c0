# Loads libgrnwood, and calls it with Julia's values.

const ABI_VERSION = 2
const LIBRARY = Ref{Ptr{Cvoid}}(C_NULL)
const LIBRARY_DIRECTORY = Ref("")
const STATUSES = (:invalid_argument, :invalid_option, :invalid_data, :file, :limit, :cancelled, :out_of_memory)

"""
An error that the library reports. `status` is `:invalid_argument`, `:invalid_option`,
`:invalid_data`, `:file`, `:limit`, `:cancelled`, `:out_of_memory` or `:internal`.
"""
struct GrnwoodError <: Exception
    status::Symbol
    message::String
end

Base.showerror(io::IO, exception::GrnwoodError) = print(io, "GrnwoodError: ", exception.message)

function find_library_directory()::String
    haskey(ENV, "GRNWOOD_LIBRARY_DIR") && return ENV["GRNWOOD_LIBRARY_DIR"]
    isnothing(Sys.which("pkg-config")) && return ""
    return readchomp(ignorestatus(`pkg-config --silence-errors --variable=libdir grnwood`))
end

function __init__()
    ccall(:jl_generating_output, Cint, ()) == 1 && return
    LIBRARY_DIRECTORY[] = find_library_directory()
    LIBRARY[] = dlopen(joinpath(LIBRARY_DIRECTORY[], "libgrnwood.so.0"))
    if ccall(get_function(:grnwood_abi_version), Int32, ()) < ABI_VERSION
        error("libgrnwood $(version()) is older than this package")
    end
end

get_function(name::Symbol)::Ptr{Cvoid} = dlsym(LIBRARY[], name)
get_function(address::Ptr{Cvoid})::Ptr{Cvoid} = address

"The library's release."
version()::VersionNumber = VersionNumber(unsafe_string(ccall(get_function(:grnwood_version), Cstring, ())))

get_c_type(::Type{T}) where {T<:Union{Int32,Int64,Float64}} = T
get_c_type(::Type{String}) = Cstring
get_c_type(::Type{Vector{String}}) = Ptr{Cstring}
get_c_type(::Type{<:Union{Array,Ref}}) = Ptr{Cvoid}

@generated function call_raw(address::Ptr{Cvoid}, arguments...)::Int32
    values = [:(arguments[$i]) for i in eachindex(arguments)]
    return :(ccall(address, Int32, ($(map(get_c_type, arguments)...),), $(values...)))
end

# Calls a C function with its error argument added. Ctrl-C must not unwind through C.
function call(name::Union{Symbol,Ptr{Cvoid}}, arguments...)::Nothing
    error_pointer = Ref(C_NULL)
    status = with_handles(arguments...) do values...
        disable_sigint(() -> call_raw(get_function(name), values..., error_pointer))
    end
    check_status(status, error_pointer)
end

function check_status(status::Int32, error_pointer::Ref{Ptr{Cvoid}})::Nothing
    status == 0 && return
    message = unsafe_string(ccall(get_function(:grnwood_error_message), Cstring, (Ptr{Cvoid},), error_pointer[]))
    ccall(get_function(:grnwood_error_free), Cvoid, (Ptr{Cvoid},), error_pointer[])
    throw(GrnwoodError(get(STATUSES, status, :internal), message))
end

function call_with_outputs(types::Tuple, name::Symbol, arguments...)::Tuple
    results = map(T -> Ref{T}(), types)
    call(name, arguments..., results...)
    return map(getindex, results)
end

# The handle owns the string, so it must stay acquired until the string is copied.
get_text(name::Symbol, arguments...)::String =
    with_handles((values...) -> unsafe_string(only(call_with_outputs((Ptr{UInt8},), name, values...))), arguments...)

# There can be a name per cell, so the function and the handle are resolved once.
function get_names(name::Symbol, handle, count::Integer)::Vector{String}
    getter, text, error_pointer = get_function(name), Ref{Ptr{UInt8}}(), Ref(C_NULL)
    with_handles(handle) do address::Ptr{Cvoid}
        map(0:count-1) do index
            check_status(disable_sigint(() -> call_raw(getter, address, index, text, error_pointer)), error_pointer)
            unsafe_string(text[])
        end
    end
end

to_strings(items)::Vector{String} = String[string(item) for item in items]

"Every option's `key`, `group`, `type`, `default`, `values` and `help`, as columns."
function options()::NamedTuple
    count = ccall(get_function(:grnwood_option_count), Int64, ())
    fields = (:key, :group, :type, :default, :values, :help)
    column(field) = [get_text(:grnwood_option_describe, i, String(field)) for i in 0:count-1]
    table = NamedTuple{fields}(map(column, fields))
    return merge(table, (; key = replace.(table.key, '-' => '_')))
end
