from tortoise import BaseDBAsyncClient

RUN_IN_TRANSACTION = True


async def upgrade(db: BaseDBAsyncClient) -> str:
    return """
BEGIN IMMEDIATE;
        CREATE TABLE IF NOT EXISTS "deletions" (
    "task_id" VARCHAR(500) NOT NULL PRIMARY KEY,
    "deleted_at" BIGINT NOT NULL
) /* A session that a person deleted, which stays out until it is imported by name. */;
        CREATE TABLE IF NOT EXISTS "log_contents" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "data" BLOB NOT NULL
) /* Which records of its log a session was made from, as an encoded `LogContents`. */;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "deletions";"""


MODELS_STATE = (
    "eJztnVlz4zYSx78Kyy/JVilTE8+582ZPnGRSk3HKdnaT2tpiIBKWsKYIBgCtUY7vvgB18Q"
    "BgApIomu6nZEj+KenXcOPoRuPPkxmNccKfnSd0fEXnJ++CP09SNMPyf+q3RsEJyrLtDXVB"
    "oHFSPDuWDxVX0JgLhiIhL96ihGN5KcY8YiQThKbq0bNgTONFIKZIBAxHOeMBihjlPOCYc/"
    "kQHwWUBSgNyAxN5AvucCYCmkY4yNMYs4AIHlx/f/bV6avXz9RHxjSSn0nSyUHenqfk9xyH"
    "gk6wmGImP+M//5WXiXz4M+brf2Z34S3BSVwBGJMJ5kK9pLgXikVWXH8/Rezb4mn17cdhRJ"
    "N8llYV2UJMabqRyB+ork5wihkSOC7hTfMkWZlhfWn5neUFwXK8+bLx9kKMb1GeKCMp9fJb"
    "bK+dhOGny5vw+uImDE8aBlwrStRXlyJJVxqfpIIXHGboc5jgdCKm8p+vX/69/Jwti+VT6g"
    "P/dXb1/vuzqy9fv/yH+kAqW9CyXX1a3Tktbv1dvAIJtHxJQX+LO5LNMnKhvRHsB/b6wpb2"
    "9i+gc9wvTlvgfnFqxK1uKdwld4BjgpaMGoxv8GehZ1xVeYFetdm+cLZwvbn45Ua9ecb570"
    "mZ55c/nv1SoJ4tVnc+Xn76bv14if/7j5fnNe6c/KEhfk4mH1ID87WiRlv+gMfYrCfqS3z1"
    "z9PTFy/enD5/8frtq5dv3rx6+/ytfLb4xs1bbyw2Ov/w3YdPNezqQhW6cjI66CliC4PrXi"
    "lq0McLgfkjxG4jqNpouZXLRn7+4dPZ1a/6Zr5+PqNcTFjxopPzX28uziRz1Xfe3pXcubow"
    "RtHdHLE4bNyhp9T0bPPW7HRWv4JS2efHqx+tfmJpjPMzx5YR0Orug4OgMOe43UDIbIodhh"
    "wkdnMVy+cfdhQrH9zfsUaHXsI8Ajn+gK/pNR77iK8vHoKReGJ0EJubdv9QPAbe4Yl6hywf"
    "JyQKXY1QkcGQzntIxwUSOXdxzlsFTBBbTBCVo50wmqe6Bk5pglGq51wV1gfQUvkIYdua6+"
    "Xlx8r4+fxDfRr484/nF1dffl3Alw8RYZqmEJ4hEU1D+ROjXH3HMKVN+kbfYtQPyc+cfv3y"
    "zcu3L16/3LiXzRWbV7HQFjnzBV2SejHu2WLIvhEL+dceRihJ3PDWZYDW0nr9Gi6AfQgsjk"
    "OkmfzZxnYN6YD4djy8Y5hn8ntg367QqB+QSfbW5G8J48KjG2zoAG4TboK82NZlgNbiJPxc"
    "A4C1g409usC6ckB0O+4BE8knjRbhTLPIYbNAVQf8ffmjlM8xc3MtFc2A0O/RsUSY3MtP9O"
    "gRtVqArFkazcdIEhDO2R0NISR4uCd4lL+mA/uaDMh7kF8vbmQM3xM8d8Kv0YIN3G2wGVx7"
    "2ECnBRu420BQgRLNqPGH68tPpgXXtaLGOyaRCP4KEsIfYb9q4a5Q2LnXEY+qGU/qBef9yW"
    "f4BidY4TFkNJRvj2w5DfHqwdbJ36s07GWGNgoyzLj8V/EaHI+C+ZRE04ALtOABzUWQp4Ik"
    "AREB4QGZZZTJp4LxIlDfV5f9ve/X75BtIRC/00b7zRHnkmRwCeCvnj9vEXGWTxlDzsW9Bz"
    "KwloZ2X4iv6IYU/exgEtwTl3ZxL2ciBn+2uWd1Zlg91dKTXcnJZSqCFM95cEtZIKdCm/t8"
    "7WikV5nSufRDHLN7zIIpRkw6ntsApVS5kyBjNJIe6wsezCm7azq0g30KZJH1+A/K5uHuiC"
    "6/xtylrJ+HFKYWKUwZWiQUafiaR8IlyU5D4b6hfkJj4Yt1xNfUeZTv2zuQ9ZOQ5PtE3XOf"
    "k3yHao1S54gXLutHq8cH0TV2vWaUIaYW/p0CMhUNBGI0qWQ4kyOb9kA3zw9pxro3msvQlM"
    "4Vm11CWQNLye5uofivA+/188DaY2c4hG2PSH+ZyzjDnEuWPmmQVSl4cI0Hx2nsR7gpBL69"
    "y+MdOl3VCN3Z1lRAVp9uKr+fcxbvVgOTjybUYj3LZRixEcDwwWPwBtuRD7uWL3Ex2UcR3X"
    "zEWj2pohuQo+h4La7ox5zpl1XA3pd9nEtCagub616AmhAs4L8Zg6nKPh57mTXKAZlhjzvF"
    "j5Sz2Ld+tItAbW3VSTCsYpOuBmgqwRA7GCKS9534bwSAfQfs+jGNxe3oRzOQKP04kkM+0s"
    "l7mgqVGGhID6k9MbIliCR0IpvG8uHiyQfzDP9dpPgxHFEWF0l9qkC1fE2R7rfMdZ4jHsxQ"
    "jINbRmejQP4LpQFOVXnjOPit9PV+ayYY7v/1kLrS6yGqJXcaat6aiQ6v5u2Py/CIwamV7l"
    "od2irIAvluT9RpeFbbgXpzbaIcNNGMNM0LxOvnYXm4xfJwJFFMKNPkC1oOjChpAHK7NXjh"
    "1IQ3AsDbpuKqHGhJeHnquNutqhuS7+14lbc4Q8hkAfMIpKoaEv89Lu/e4dSnbdeEQ4LbeU"
    "VFxGlalM9RTB0jSTo1GMPbGDOJM2fYtbR2WQaFtdsX1nZP24ISU1DY+Tho5Zg5jXl4Sx1r"
    "zzV0AFeXSZElRM37QnrrWDm7qQTAphRkd8/Q0AHcJtwCj+v0pCoa0phtj1wZW6ixrQqpN9"
    "F+m1BkhFtT1vjeKunja7gWet9c/nz+8SL46eri/YfrD6vg8DpWsrxZHY1dXZx9bBTq0x+s"
    "Zq+tbzha7VE34Y6nHRmK7lz3+G4U4JENQIsUY1emGxFgNWDFuso4dqhYWxwHkL7b/oym07"
    "UtOJRUsN7Qfr1BHR3rEidZPz+EnTeHOSe+nIo9dtvXtBEMgW7ndUHcy/juWr33EbmMvSHv"
    "SRLRT/Ithgyi9a2RLX1IdcItEyGv6QyrBEWa4nVq4hc8WOUfBWMaE8xHQURnsjlxjuNgnU"
    "zUTHrc7VWQq9TryYs5V0llrEYuvexGMAi3dPBkD/KH61bLlQIm6N4TdEjatRAcXtLu9bK3"
    "MnS5pbvWXnfV50HS7hPtCPtcpPIJ+Gw4GOBQBwOUBiM0Z5Fb6ulGAaO9lqm9UL/kgICniI"
    "cZk3NQXdzLtgRbFcIqbPtV2Ihh5HN6SFU3oGBC5xmnc0aEwKnHKbJVJdjA1wZQNgnKJj1V"
    "9lA26dgWcM+ngjSqd63TqIrCO167OepKmP37z/7VRgHXnMyqaEj095ivMsVyDIhX1XOdN+"
    "UZ5MDadmC4K+WmEPjq+N6RJAlz7r63VKMEwrphNmOUOdOtqYCsvu1mmXSjCUmx4yijIR0S"
    "4I6HGdIFsND1NJaKCLLf3LPf8kwdBimb8NjpILKaDMj7HMeSTjDLGNE5dDP5mmwQkYmu0Z"
    "t255ipG/fmAPA2wNcn1Tsvk9eE0L16d68J4kINs91tUFeCEbyNMMMCFUkuNE00/e0DlTFq"
    "WgiUtg+UzhC/kw2Y44hh90UAg3pAq+b722i8LK0bbrIzHYLSdSk4Gv+g3D2JhPNeuJIKnI"
    "uDc4FzqDrdr0X/hyOn0XtJAsTdiU+IdMoMpZHmpGcz9KoKuLtzXwYe7jFTue8u6BtCoO9O"
    "XxCROK1FbgRA22M1jCZqOVFIuk6rYVUZLM54oJc/WldV2gx9I4CG7k57u7upitt8Hs9WAc"
    "cg7XAMEr29xUzN4lXA2ckATSUcjbTDcVRwDt5xwM8RU+WNndCXNQD/cR4Idq3c1sW9nBKY"
    "duFWHhhZN+IW2Tr4vvVxYGaDwGbcXq8lmjfjdl9qum/OY++5XXAm0eHYKl+1ZNIga976WV"
    "UNYlp56O2fhKsgsWPEYSuCgINDsX9GJhPMXBp0STKEWfvBN4vnUYS5LoBpa80llV9z7hnl"
    "blozjaKcMY/ElJpwQOF42Eb4xCwAp40cbAA4pvHCjWpJAUAt+9Zcx3plHQz3HIZ7xzxarp"
    "+Nuetd3nB8Rqf7vpfLjK6bgaqqQUzau45OeiSbQJrJbkk+bJLP1svprRN8yiKg/qgqkF8n"
    "JMKmSMz63sgahFFPQfjliYZffs8RE7rFP5sJSiIYBXrv3oE87w47xk3lDX3sxjIMrAuBvs"
    "eOzTTLhVflpbpySFHJjh0OzYWvFRpSMIO3GXpyrnzPPNKxVmKiKQ4l09jLGFo5/GnsaA5V"
    "yhbvYI+6HgyyF4N8Pd3ZJpVXgFn8zQJlQg+4XAwVKg90SG1RlN+ZbF0GbHX1WJJZ6HXafV"
    "MIfHV86RyzcCwZxZ6cjS8A3rryfWnGSIQ9YRvUQFpD+haRxJezVguUtZN+wRbOfGsqIGvN"
    "dXMesjWVQNhE2K9gsE4KjKHi9VE88Dgn8jl3H1zTAV0LXb8l7bp2SIg7jy4sYeLP8qu4Jx"
    "jq5bBs1GLZ6JYwvgqROe98aGrhT8D7T6AM03lGo9MOyRZ78/ibn+/l83XqIWHuuMmvIKmw"
    "sKvraUjBDE5m6EseqJDGMeWBru+NrHmggjIcqlOKizSnB5NBTy5THDA6fxZc3GO2CIoQXz"
    "DGE5LyYLwI8iwumlVAxCiYT0k0DWboDvPlg4wHQv4rUHETHtA0wEQljgYqUXGMOH52UrNz"
    "Bx+35yTWp5LBumOXYs5NZfie6PcP2KcTWxX4Mu8uJcU45qH8wvlYw9+2M6+mhL159r15Pe"
    "lAbqRd3qMkMfQh5dvWbmSzqgpbCp7olgKo6LT3FXjFJ8vHCYlC17bd1A4JccedYkY5EdoR"
    "iTl9pSQZEnkoV/YI2G5mc1Wo5sJOG8Eg9jsfuq7TMrJ5J3+dC+OqagjbiQ7O+TNRCYCxpi"
    "lb/ENJM6AdEnsM2XH5/dycbkUDUDXlgRiJJ9ixQFBZA1C1vZjXcY9V3YDIdn38Vxp70C+r"
    "gL0veyimd2wLQIGyjguUrQYZfqlENSk0e/+tf1CkrNNdZ2rd3LVGWUU0iCl715UpZlEWcs"
    "zudSVwLKVYKqohTOG75r5NvtctaD/Q4ks6aPR+VeJ4mKlAOZ67wK/rAL4H/NUYxQN/Uwme"
    "51EV67vJWWqKr69ujayxdZW9VDwCYfUnF1b3jP92EvodqjW29O+w5lBTG/eVAIh7rzpCXP"
    "iwCSXFb3EgWxUBV22bjaYonWBntk0h8NUtDdLEKZ1h/fwgJiqHjrK75jHslMHw1ODOMOfI"
    "NTJcFYFH0C1TM4x8YsNVHYQJvMMEdJYl2MsCNSXYwN8GGXEOT25FEJtsH5vM05imrseSbk"
    "WAuj1qiLt3DHy9993r7EC9GIYsULEKKlYNkjFUrDp4vdycZVR3Brp5Sl6SDCE0eOhJeSJJ"
    "pNHCObeyqoOJi+/ERZCZikSGu5ROMr8D7OKf8grH9RzdCHBcTy/MAMf19McWcFxPD80Bx/"
    "X00iBwXE9vzLI6wcTHHA0pdB7ekw0qUOJlhLoSbLDjmJbwsHQeiuP6vvEdsNbffq0/oozh"
    "SAVfd5hmWF4CfyK+fyJzPA45RiyamhZWbSbRqaHn9jZGQicTdcCN6xbImg42QLbYAAmHGh"
    "6SbnEgVshpziK3iEJNB2GFFmEFWmx+TgX+rHPftsFNXXrkMY3r5qKjjGU2zragFs7lj6Sa"
    "fXXWgI7pFTCO8U9K8zcH2GH/dsgYvccpSt3cv14NncDDnUCEMpGXC+q3Rl4XAu2Haau0He"
    "5YdLgkGZB72V+Cz4ILPHNjWtEAVM0CWPENHFtqVQRYdSvs+J7QnHskruqkgFiX+b4aJPus"
    "FGrEA2J8pCP+jnjWItjhHRy1eLzFrM2ZrCh3y49tCGFs3WJsjWeZwiEnJU4NvKaDlt2iZS"
    "tT+vj1qg58uq9PL4ouNdFbKgGuBUPwJF2XQlOrSiR2K71Y1gBzd+Y8w7otlWbgGwHQ9in2"
    "N9EeF2Qr8rdWAG933rckJXwaLtOuXbA3hEDfp7VHlMWOFV0rokHUkjlCRdFMfgPsDL4igw"
    "bvTr7YKOzCfCMA2u6018HIlOoiambodR2w92SfipDnsxlimlqYD+CvSsHN+5RMlx8hP0ib"
    "VGQpmF5RQdP36F4lGc1yzA/Xl58MHetaUKMdk0gEfwUJ4Y9wPcZCXZGwU68DHhXnoooJK9"
    "5SvKBBPdetgVmg59q1L2DuwBwJtWYrnLiXNcDejb2qtN6DsvRnmJFoWvy8WlX61Z2RrSg9"
    "2j7Tm6r05voEwypJv2N031xs/h4zrl24MsfWSpJBDO+qYbXTV69axNXkU8bAWnGv5m/lH5"
    "UD4dXjA6T79fPnLejKp4x0i3vaKYtLZ1aS7NSX9Y324Duzv/8PFzM6Fw=="
)
