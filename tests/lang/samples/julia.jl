#= a #= nested =# one =#
struct Point
    x::Int
end
function scale!(matrix, factor)
    flipped = matrix' * matrix'
    println("by $factor and $(size(matrix))", '"', raw"$no")
end
