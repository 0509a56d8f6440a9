class CART
feature
	total (rate: INTEGER): STRING
			-- It's the total.
		do
			Result := "a %" b" + "[
				verbatim "text"
			]"
		end
end
